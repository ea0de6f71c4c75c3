// Applies the checks that the Firebase CLI makes before a deploy. Prints the functions that it would create.
import { readdirSync, readFileSync } from "node:fs";
import { getValidator } from "firebase-tools/lib/firebaseConfigValidate.js";
import { allEndpoints } from "firebase-tools/lib/deploy/functions/backend.js";
import { toBackend } from "firebase-tools/lib/deploy/functions/build.js";
import { yamlToBuild } from "firebase-tools/lib/deploy/functions/runtimes/discovery/index.js";
import { endpointsAreValid } from "firebase-tools/lib/deploy/functions/validate.js";
import { FirestoreApi } from "firebase-tools/lib/firestore/api.js";

const [root, manifest, indexes] = process.argv.slice(2);
const read = (path) => JSON.parse(readFileSync(path));

const valid = getValidator();
for (const name of readdirSync(root).filter((name) => /^firebase.*\.json$/.test(name))) {
  if (!valid(read(`${root}/${name}`))) throw new Error(`${name}: ${JSON.stringify(valid.errors)}`);
}
new FirestoreApi().validateSpec(read(`${root}/${indexes}`));

const { runtime } = read(`${root}/firebase.json`).functions.at(-1);
const backend = toBackend(yamlToBuild(read(manifest), "demo-p", "us-central1", runtime), {});
endpointsAreValid(backend);
console.log(JSON.stringify(allEndpoints(backend).map((endpoint) => endpoint.id)));
