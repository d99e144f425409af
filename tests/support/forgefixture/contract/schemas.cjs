// Validates values against the schemas of an OpenAPI 3.0 document.

const Ajv = require("ajv");
const addFormats = require("ajv-formats");

const KEPT = ["type", "enum", "format", "required", "pattern", "minimum", "maximum", "minItems", "maxItems",
              "minLength", "maxLength"];

const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

class Schemas {
    // `closed` refuses keys that are not described, `prune` removes them instead, and `nulls` allows
    // null everywhere.
    constructor(components, { closed = false, prune = false, nulls = false }) {
        this.closed = closed || prune;
        this.nulls = nulls;
        this.compiled = new Map();
        this.ajv = addFormats(new Ajv({
            strict: false, logger: false, validateSchema: false, inlineRefs: false, allErrors: true,
            removeAdditional: prune, code: { optimize: false },
        }));
        this.ajv.addSchema({ $id: "api", definitions: mapValues(components, (each) => this.convert(each)) });
    }

    problems(schema, value, name) {
        if (!this.compiled.has(schema))
            this.compiled.set(schema, this.ajv.compile(this.convert(schema)));
        const validate = this.compiled.get(schema);
        if (validate(value))
            return [];
        const errors = validate.errors.filter((error) => error.keyword !== "if");
        const texts = errors.map(({ instancePath, message, params }) =>
            `${name}${instancePath} ${message} ${params.additionalProperty ?? params.allowedValues ?? ""}`.trim());
        return [...new Set(texts)].slice(0, 8);
    }

    // To JSON Schema. A `partial` schema describes only some of its object's keys.
    convert(schema, partial = false) {
        const result = Object.fromEntries(KEPT.filter((key) => key in schema).map((key) => [key, schema[key]]));
        if (schema.$ref)
            result.$ref = `api#/definitions/${schema.$ref.split("/").pop()}`;
        if (schema.items)
            result.items = this.convert(schema.items);
        if (schema.properties) {
            // GitHub requires a few keys that it does not describe.
            result.properties = { ...Object.fromEntries((schema.required ?? []).map((key) => [key, {}])),
                                  ...mapValues(schema.properties, (each) => this.convert(each)) };
        }
        if (typeof schema.additionalProperties === "object")
            result.additionalProperties = this.convert(schema.additionalProperties);
        else if (this.closed && !partial && !schema.additionalProperties && Object.keys(schema.properties ?? {}).length)
            result.additionalProperties = false;
        if (schema.allOf)
            result.allOf = schema.allOf.map((each) => this.convert(each, true));
        // The alternatives that GitHub lists under oneOf often overlap.
        if (schema.oneOf ?? schema.anyOf)
            result.anyOf = (schema.oneOf ?? schema.anyOf).map((each) => this.convert(each, "properties" in schema));
        return schema.nullable || this.nulls ? { if: { type: "null" }, else: result } : result;
    }
}

module.exports = { Schemas, mapValues };
