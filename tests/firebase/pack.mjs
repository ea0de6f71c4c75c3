// Packs the project with the Firebase CLI's own code, and prints the path of the archive.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { prepareFunctionsUpload } from "firebase-tools/lib/deploy/functions/prepareFunctionsUpload.js";

const root = process.argv[2];
const config = JSON.parse(readFileSync(`${root}/firebase.json`)).functions.at(-1);
const { pathToSource } = await prepareFunctionsUpload(root, resolve(root, config.source), config, []);
console.log(JSON.stringify(pathToSource));
