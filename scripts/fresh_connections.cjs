// Loaded into the Firebase CLI. Its emulator would reuse idle connections to a Python function, whose server closes
// them after 2 s. A request that is sent at that moment fails, and the emulator then ends the function's process.
const http = require("node:http");

http.globalAgent = new http.Agent({ keepAlive: false });
