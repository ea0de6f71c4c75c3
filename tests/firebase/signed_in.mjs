// An app that has signed a new user in, through the real Firebase JavaScript SDK.
import { initializeApp } from "firebase/app";
import { connectAuthEmulator, getAuth, signInAnonymously } from "firebase/auth";
import { connectFirestoreEmulator, getFirestore } from "firebase/firestore";
import { connectFunctionsEmulator, getFunctions } from "firebase/functions";

const ports = JSON.parse(process.env.PORTS);
const app = initializeApp({ projectId: process.env.GCLOUD_PROJECT, apiKey: "any" });
export const [auth, db, functions] = [getAuth(app), getFirestore(app), getFunctions(app)];
connectAuthEmulator(auth, `http://127.0.0.1:${ports.auth}`, { disableWarnings: true });
connectFirestoreEmulator(db, "127.0.0.1", ports.firestore);
connectFunctionsEmulator(functions, "127.0.0.1", ports.functions);
export const { uid } = (await signInAnonymously(auth)).user;
