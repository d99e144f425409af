// Usage: node main.cjs github | node main.cjs forgejo VERSION [resolve]
// Answers each line {"op": ..., ...} on standard input with {"result": ...} or {"error": ...}.
// NODE_PATH names the folder that holds the packages of packaging/forge-apis.

const crypto = require("node:crypto");
const readline = require("node:readline");
const { Description } = require("./description.cjs");

const [forge, ...options] = process.argv.slice(2);
const [own, ...others] = require(`./${forge}.cjs`).documents(...options).map((each) => new Description(each));

const operations = {
    // A request must suit every description of the forge; replies follow the first.
    request(request) {
        const found = own.request(request);
        for (const other of found.problems.length ? [] : others)
            found.problems.push(...other.request(request).problems.map((text) => `${text} (${other.title})`));
        return found;
    },
    reply: (reply) => own.reply(reply),
    blank: ({ schema }) => own.blank({ ...own.resolved({ $ref: `#/components/schemas/${schema}` }), nullable: false }),
    routes: () => own.listing(),
    graphql: (request) => require("./graphql.cjs").execute(request),
    keys: () => crypto.generateKeyPairSync("rsa", {
        modulusLength: 2048,
        publicKeyEncoding: { type: "spki", format: "pem" },
        privateKeyEncoding: { type: "pkcs1", format: "pem" },
    }),
    verify: ({ key, text, signature }) =>
        crypto.verify("RSA-SHA256", Buffer.from(text), key, Buffer.from(signature, "base64url")),
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
    try {
        const { op, ...request } = JSON.parse(line);
        console.log(JSON.stringify({ result: operations[op](request) }));
    } catch (error) {
        console.log(JSON.stringify({ error: error.stack }));
    }
});
