// Forgejo's API description, recovered from a client that was generated from that of version 15.
// It keeps routes, parameters, keys, types and statuses; formats and limits were lost on the way.

const fs = require("node:fs");
const ts = require("typescript");
const { mapValues } = require("./schemas.cjs");

const KEYWORDS = {
    [ts.SyntaxKind.StringKeyword]: "string",
    [ts.SyntaxKind.NumberKeyword]: "integer",
    [ts.SyntaxKind.BooleanKeyword]: "boolean",
};
const WITH_SLASHES = ["basehead", "branch", "filepath", "ref"];
const TIMES = ["before", "since"];

function schemaOf(node) {
    if (ts.isLiteralTypeNode(node))
        return { enum: [node.literal.text] };
    if (ts.isUnionTypeNode(node) && node.types.every(ts.isLiteralTypeNode))
        return { enum: node.types.map((each) => each.literal.text) };
    if (ts.isTypeReferenceNode(node) && node.typeName.text === "Array")
        return { type: "array", items: schemaOf(node.typeArguments[0]) };
    if (ts.isTypeReferenceNode(node) && !node.typeArguments)
        return { $ref: `#/components/schemas/${node.typeName.text}` };
    if (!ts.isTypeLiteralNode(node))
        return node.kind in KEYWORDS ? { type: KEYWORDS[node.kind] } : {};
    const members = node.members
        .filter((each) => each.type && each.name && each.type.kind !== ts.SyntaxKind.NeverKeyword);
    return {
        type: "object",
        properties: Object.fromEntries(members.map((each) => [each.name.text, schemaOf(each.type)])),
        required: members.filter((each) => !each.questionToken).map((each) => each.name.text),
    };
}

function operationOf(operationId, { properties, required }, replies) {
    const content = (schema) => ({ content: { "application/json": { schema } } });
    const parameters = ["path", "query"].flatMap((place) =>
        Object.entries(properties[place]?.properties ?? {}).map(([name, schema]) => ({
            name, in: place, required: properties[place].required.includes(name),
            schema: TIMES.includes(name) ? { ...schema, format: "date-time" } : schema,
            "x-multi-segment": WITH_SLASHES.includes(name),
        })));
    const requestBody = properties.body && { ...content(properties.body), required: required.includes("body") };
    return { operationId, parameters, requestBody, responses: mapValues(replies, content) };
}

function published() {
    const script = require.resolve("@llamaduck/forgejo-ts");
    const declarations = fs.readFileSync(script.replace(/js$/, "d.ts"), "utf8");
    const types = ts.createSourceFile("", declarations, ts.ScriptTarget.Latest);
    const schemas = Object.fromEntries(
        types.statements.filter(ts.isTypeAliasDeclaration).map((each) => [each.name.text, schemaOf(each.type)]));

    // The types do not say which method a route has; the functions do.
    const functions = /^var (\w+) = \(options\) => \(options\??\.client \?\? client\)\.(\w+)\(/gm;
    const paths = {};
    for (const [, name, method] of fs.readFileSync(script, "utf8").matchAll(functions)) {
        const type = (suffix) => schemas[name[0].toUpperCase() + name.slice(1) + suffix];
        const replies = { ...type("Responses")?.properties, ...type("Errors")?.properties };
        (paths[type("Data").properties.url.enum[0]] ??= {})[method] = operationOf(name, type("Data"), replies);
    }
    // Go writes null for every missing object or list. Pruning hides the keys that only Gitea has.
    return { info: { title: "Forgejo" }, paths, components: { schemas }, replies: { prune: true, nulls: true } };
}

// What later versions add is taken from their source code.
exports.documents = (version, resolve) => {
    const document = published();
    if (Number(version) >= 16) {
        for (const name of ["CreatePullReviewComment", "PullReviewComment"])
            document.components.schemas[name].properties.extra_lines_count = { type: "integer" };
    }
    const { parameters } = document.paths["/repos/{owner}/{repo}/issues/comments/{id}"].delete;
    for (const action of resolve ? ["Resolve", "Unresolve"] : []) {
        document.paths[`/repos/{owner}/{repo}/pulls/comments/{id}/${action.toLowerCase()}`] =
            { post: { operationId: `repo${action}PullReviewComment`, parameters, responses: { 204: {} } } };
    }
    return [document];
};
