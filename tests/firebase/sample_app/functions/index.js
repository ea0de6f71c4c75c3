const { onCall } = require("firebase-functions/https");

exports.greet = onCall(({ data }) => `Hello, ${data.name}`);
