// Uses the installed TypeScript client in a Firebase app. Prints what it saw.
import { Client } from "corememory-client";
import { signedInUser, watchProfile } from "corememory-client/firebase";
import { connectFunctionsEmulator, getFunctions } from "firebase/functions";
import { auth, db, functions, uid } from "./signed_in.mjs";

const failure = (call) => call.then(() => null, (error) => [error.name, ...error.violations.map(({ path }) => path)]);
const watched = (who, options, test) =>
  new Promise((resolve) => {
    const onError = ({ code }) => resolve(code);
    const stop = watchProfile(db, who, (found) => test(found) && (stop(), resolve(found)), { ...options, onError });
  });
const seen = {};

const coach = signedInUser(functions, { space: "coach" });
seen.before = await watched(uid, { space: "coach" }, () => true);
const live = watched(uid, { space: "coach" }, (profile) => profile?.core.location?.city);
await coach.create_memory({ content: "I live in Oslo.", created_at: new Date(2020, 1, 1), tags: undefined });
seen.live = (await live).core.location.city;
seen.inDefaultSpace = await watched(uid, {}, () => true);
seen.someoneElses = await watched("someone", {}, () => true);
seen.otherRoot = await watched(uid, { root: "elsewhere" }, () => true);

const overHttp = new Client({ key: () => auth.currentUser.getIdToken() }).user(uid, { space: "coach" });
seen.overHttp = (await overHttp.list_memories()).memories.map(({ content }) => content);

seen.invalid = await failure(coach.create_memory({ content: "Hello", weight: 7 }));
seen.missing = await failure(coach.get_memory({ id: "none" }));
const nowhere = getFunctions(auth.app, "europe-west1");
connectFunctionsEmulator(nowhere, "127.0.0.1", Number(process.argv[2]));
seen.down = await failure(signedInUser(nowhere, { retries: 0 }).get_profile());
await auth.signOut();
seen.signedOut = await failure(coach.get_profile());

console.log(JSON.stringify(seen));
process.exit(0);
