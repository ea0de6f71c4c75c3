// A coach that asks for what it does not know yet. Its memories lie in a space of their own, and the fields
// of corememory.yaml fill from the chat.
import { signInAnonymously } from "firebase/auth";
import { addDoc, collection, doc, onSnapshot } from "firebase/firestore";
import { httpsCallable } from "firebase/functions";
import { auth, db, functions } from "../web/firebase.js";

const SPACE = "coach";
const QUESTIONS = {
  target_race: "Which race are you training for?",
  race_date: "When is it?",
  runs_per_week: "How often do you run at the moment?",
  diet: "How do you eat?",
  has_gym: "Can you use a gym?",
  injuries: "Does anything hurt?",
};

const element = (id) => document.getElementById(id);
const make = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent, ...more });
const showError = (error) => (element("error").textContent = error.message);
const call = async (operation, args) =>
  (await httpsCallable(functions, "corememory_call")({ operation, arguments: args })).data;

async function start({ user }) {
  const space = `corememory/${user.uid}/spaces/${SPACE}`;
  const [{ fields }, { model }] = await Promise.all([call("list_app_fields"), call("get_status")]);
  if (!fields.length) throw new Error("Start the emulators with COREMEMORY_APP=examples/coach/corememory.yaml.");
  element("reader").textContent =
    model === "none"
      ? "No model is set, so typed answers fill next to nothing. Set COREMEMORY_MODEL to have them read."
      : "The server's model reads typed answers about a minute after you pause.";
  const conversation_id = crypto.randomUUID();
  const live = {};
  const asked = new Set();
  let turn = 0;

  const valueOf = (name) => live.core?.[name] ?? live.sensitive?.[name];

  function remember(role, content, facts = []) {
    element("chat").append(make("li", content, { className: role }));
    const context = { conversation_id, turn: turn++, role };
    addDoc(collection(db, space, "memories"), { content, context, facts }).catch(showError);
  }

  function ask() {
    const field = fields.find(({ name }) => name in QUESTIONS && !asked.has(name) && valueOf(name) == null);
    asked.add(field?.name);
    remember("assistant", QUESTIONS[field?.name] ?? "Noted. Tell me when anything changes.");
    // The app knows what a button means, so it gives the fact itself, and no model is needed.
    const choices = field?.type === "boolean" ? ["yes", "no"] : (field?.choices ?? []);
    const onclick = (choice) => () => answer(choice, [{ predicate: field.name, object: choice, quote: choice }]);
    element("choices").replaceChildren(...choices.map((each) => make("button", each, { onclick: onclick(each) })));
  }

  function answer(text, facts) {
    remember("user", text, facts);
    ask();
  }

  function showFields() {
    const worded = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : [value].flat().join(", "));
    element("fields").replaceChildren(
      ...fields.flatMap(({ name }) => [
        make("dt", name.replaceAll("_", " ")),
        make("dd", worded(valueOf(name)), { id: name }),
      ]),
    );
  }

  // Sensitive fields have a document of their own, so that they cannot reach a prompt by accident.
  const listen = (name) =>
    new Promise((heard, failed) => {
      function hear(document) {
        live[name] = document.data()?.app;
        showFields();
        heard();
      }
      onSnapshot(doc(db, space, "system", name), hear, failed);
    });
  await Promise.all(["core", "sensitive"].map(listen));

  element("say").addEventListener("submit", (event) => {
    event.preventDefault();
    if (element("message").value.trim()) answer(element("message").value);
    element("message").value = "";
  });
  element("forget").onclick = () => call("delete_space", { space: SPACE }).then(() => location.reload(), showError);
  for (const button of document.querySelectorAll("button")) button.disabled = false;
  ask();
}

signInAnonymously(auth).then(start).catch(showError);
