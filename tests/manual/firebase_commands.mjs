// Parses command lines with the Firebase CLI's own definitions, and runs none. Prints what it does not know.
import firebase from "firebase-tools";

const unknown = JSON.parse(process.argv[2]).flatMap(([name, ...words]) => {
  const command = firebase.getCommand(name);
  return command ? command.parseOptions(firebase.cli.parseOptions(words).unknown).unknown : [name];
});
console.log(JSON.stringify(unknown));
