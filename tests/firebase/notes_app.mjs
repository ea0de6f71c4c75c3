// A notes app that knows nothing of Core Memory but where the live profile is. Prints what it saw.
import { deleteUser } from "firebase/auth";
import { deleteDoc, doc, getDoc, onSnapshot, serverTimestamp, setDoc, updateDoc } from "firebase/firestore";
import { httpsCallable } from "firebase/functions";
import { auth, db, functions, uid } from "./signed_in.mjs";

const coreWhen = (test) =>
  new Promise((resolve, reject) => {
    const stop = onSnapshot(
      doc(db, `corememory/${uid}/system/core`),
      (core) => core.exists() && test(core.data()) && (stop(), resolve(JSON.stringify(core.data()))),
      reject,
    );
  });
const says = (word) => (core) => JSON.stringify(core.profile).includes(word);
const note = (id, user = uid) => doc(db, `users/${user}/notes/${id}`);

const seen = { uid, greeting: (await httpsCallable(functions, "greet")({ name: "Ada" })).data };
seen.strangersNote = await getDoc(note("home", "bo")).catch(({ code }) => code);

await setDoc(note("home"), { text: "I live in Porto.", createdAt: serverTimestamp() });
seen.written = await coreWhen(says("Porto"));
await updateDoc(note("home"), { text: "I live in Tartu." });
seen.edited = await coreWhen(says("Tartu"));
await setDoc(note("drawing"), { image: "cat.png" });
await setDoc(note("work"), { text: "I work at Northwind." });
await coreWhen(says("Northwind"));
await deleteDoc(note("home"));
seen.deleted = await coreWhen((core) => core.statistics.total_memories === 1);
seen.status = (await httpsCallable(functions, "corememory_call")({ operation: "get_status" })).data;

await deleteUser(auth.currentUser);
console.log(JSON.stringify(seen));
process.exit(0);
