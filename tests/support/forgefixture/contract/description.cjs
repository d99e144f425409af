// Checks requests and replies against an OpenAPI 3.0 document.

const { Schemas } = require("./schemas.cjs");

const JSON_TYPE = "application/json";
const BLANKS = { string: "", integer: 0, number: 0, boolean: false, array: [] };
const BLANK_FORMATS = { "date-time": "2020-01-01T00:00:00Z", uri: "http://unused.invalid/" };

class Description {
    // `document.replies` holds the options of `Schemas` for successful replies.
    constructor(document) {
        this.document = document;
        this.title = document.info.title;
        this.requests = new Schemas(document.components.schemas, { closed: true });
        this.replies = new Schemas(document.components.schemas, document.replies);
        this.errors = new Schemas(document.components.schemas, { nulls: document.replies.nulls });
        this.routes = Object.entries(document.paths)
            .flatMap(([path, methods]) => Object.entries(methods).map((entry) => this.route(path, ...entry)))
            .sort((one, other) => other.literals - one.literals);
    }

    // Returns the operation's id (null without one), its parameters with their types, and the problems.
    request({ method, path, query, body }) {
        const route = this.routes.find((each) => each.method === method && each.pattern.test(path));
        if (!route)
            return { operation: null, parameters: {}, problems: ["no such route"] };

        const parameters = {};
        const problems = [];
        const inPath = route.pattern.exec(path).slice(1)
            .map((text, index) => [route.names[index], decodeURIComponent(text)]);
        for (const [place, pairs] of [["path", inPath], ["query", query]]) {
            for (const [name, text] of pairs) {
                const schema = route.parameters.find((each) => each.in === place && each.name === name)?.schema;
                if (!schema) {
                    problems.push(`unknown parameter ${name}`);
                    continue;
                }
                parameters[name] = typed(text, this.resolved(schema));
                problems.push(...this.requests.problems(schema, parameters[name], name));
            }
        }
        for (const { name, required } of route.parameters) {
            if (required && !(name in parameters))
                problems.push(`missing parameter ${name}`);
        }

        const expected = route.operation.requestBody;
        if (body === null && expected?.required)
            problems.push("missing body");
        else if (body !== null && !expected?.content[JSON_TYPE])
            problems.push("the route takes no JSON body");
        else if (body !== null)
            problems.push(...this.requests.problems(expected.content[JSON_TYPE].schema, body, "body"));
        return { operation: route.operation.operationId, parameters, problems };
    }

    // Neither forge lists all of a route's errors, so only a success must have a listed status.
    // Returns the body too, because checking may prune it.
    reply({ operation, status, body }) {
        const { responses } = this.routes.find((each) => each.operation.operationId === operation).operation;
        const success = status < 300;
        if (success && !responses[status])
            return { body, problems: [`status ${status} is not described`] };
        const schema = this.resolved(responses[status] ?? {}).content?.[JSON_TYPE]?.schema;
        const checker = success ? this.replies : this.errors;
        return { body, problems: schema && body !== null ? checker.problems(schema, body, "reply") : [] };
    }

    // The emptiest value that a schema allows.
    blank(reference) {
        const schema = this.resolved(reference);
        if (schema.nullable)
            return null;
        if (schema.oneOf ?? schema.allOf)
            return this.blank((schema.oneOf ?? schema.allOf)[0]);
        if (schema.type === "object")
            return Object.fromEntries((schema.required ?? []).map((key) => [key, this.blank(schema.properties[key])]));
        return schema.enum?.[0] ?? BLANK_FORMATS[schema.format] ?? BLANKS[schema.type];
    }

    listing() {
        const paths = {};
        for (const { path, method, operation } of this.routes)
            (paths[path] ??= {})[method.toLowerCase()] = { operationId: operation.operationId };
        return paths;
    }

    route(path, method, operation) {
        const parameters = (operation.parameters ?? []).map((each) => this.resolved(each));
        const names = [];
        const source = path.replaceAll(".", "\\.").replace(/\{(.+?)\}/g, (_, name) => {
            names.push(name);
            const parameter = parameters.find((each) => each.in === "path" && each.name === name);
            if (parameter?.["x-multi-segment"])
                return "(.+)";
            return parameter?.schema.type === "integer" ? "(\\d+)" : "([^/]+)";
        });
        return { path, method: method.toUpperCase(), operation, parameters, names,
                 pattern: new RegExp(`^${source}$`), literals: path.replace(/\{.+?\}/g, "").length };
    }

    resolved(item) {
        if (!item.$ref)
            return item;
        return this.resolved(item.$ref.split("/").slice(1).reduce((parent, key) => parent[key], this.document));
    }
}

// Text that is not of the type stays text, for the schema to refuse.
function typed(text, schema) {
    if (schema.type === "array")
        return [typed(text, schema.items)];
    if (schema.type === "integer" && /^-?\d+$/.test(text))
        return Number(text);
    if (schema.type === "boolean" && /^(true|false)$/.test(text))
        return text === "true";
    return text;
}

module.exports = { Description };
