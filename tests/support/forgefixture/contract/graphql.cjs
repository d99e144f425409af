// Runs a GraphQL request against GitHub's own schema, over the plain data of github/graph.py.

const fs = require("node:fs");
const path = require("node:path");
const { GraphQLInt, buildSchema, graphqlSync } = require("graphql");

const source = path.join(process.env.NODE_PATH, "@octokit/graphql-schema/schema.graphql");
const schema = buildSchema(fs.readFileSync(source, "utf8"), { assumeValid: true });
// GitHub lets `databaseId` outgrow the 32 bits of an Int.
GraphQLInt.serialize = (value) => value;

// An error that a correct client can meet. Every other one is a violation.
class Refusal extends Error {
    constructor(type, message) {
        super(message);
        this.type = type;
    }
}

function found(item, what) {
    if (!item)
        throw new Refusal("NOT_FOUND", `Could not resolve to ${what}.`);
    return item;
}

function connection(items, { first, last, after, before }, name) {
    const size = first ?? last;
    if (!(size >= 0 && size <= 100) || (first != null && last != null))
        throw new Error(`the ${name} connection needs either first or last, of at most 100`);
    const edges = items.map((node) => ({ node, cursor: btoa(`cursor:${node.id}`) }));
    const indexOf = (cursor) => {
        const index = edges.findIndex((edge) => edge.cursor === cursor);
        if (index < 0)
            throw new Error(`"${cursor}" is not a cursor of the ${name} connection`);
        return index;
    };
    let start = after == null ? 0 : indexOf(after) + 1;
    let end = before == null ? edges.length : indexOf(before);
    if (first == null)
        start = Math.max(start, end - last);
    else
        end = Math.min(end, start + first);
    const page = edges.slice(start, end);
    return {
        edges: page, nodes: page.map((edge) => edge.node), totalCount: edges.length,
        pageInfo: { hasPreviousPage: start > 0, hasNextPage: end < edges.length,
                    startCursor: page[0]?.cursor ?? null, endCursor: page.at(-1)?.cursor ?? null },
    };
}

function fieldResolver(parent, args, _, { fieldName, parentType, returnType }) {
    if (!(fieldName in parent))
        throw new Error(`the stand-in does not serve ${parentType}.${fieldName}`);
    const value = parent[fieldName];
    if (typeof value === "function")
        return value(args);
    return /Connection!?$/.test(returnType) ? connection(value, args, fieldName) : value;
}

// Returns the reply, the problems, for each thread that was changed whether it is now resolved, for each such pull
// request whether it is now a draft, and the inputs of the comments on whole files that were added.
exports.execute = ({ request, viewer, repositories }) => {
    const pulls = repositories.flatMap((each) => each.pulls);
    const threads = pulls.flatMap((each) => each.reviewThreads);
    const thread = (id) => found(threads.find((each) => each.id === id), `a node with the global id of '${id}'`);
    const resolved = {};
    const mark = (isResolved) => ({ input }) => {
        const target = thread(input.threadId);
        if (!target.viewerCanResolve && !target.viewerCanUnresolve)
            throw new Refusal("FORBIDDEN", "Resource not accessible");
        resolved[target.id] = isResolved;
        Object.assign(target, { isResolved, resolvedBy: isResolved && viewer.__typename === "User" ? viewer : null });
        return { thread: target, clientMutationId: input.clientMutationId ?? null };
    };
    const drafts = {};
    const setDraft = (isDraft) => ({ input }) => {
        const id = input.pullRequestId;
        const target = found(pulls.find((each) => each.id === id), `a node with the global id of '${id}'`);
        if (!target.viewerCanUpdate)
            throw new Refusal("FORBIDDEN", "Resource not accessible");
        if (target.closed)
            throw new Refusal("UNPROCESSABLE", "The pull request is closed.");
        drafts[id] = target.isDraft = isDraft;
        return { pullRequest: target, clientMutationId: input.clientMutationId ?? null };
    };
    const fileComments = [];
    const addPullRequestReviewThread = ({ input }) => {
        if (input.subjectType !== "FILE" || input.line != null)
            throw new Error("the stand-in adds threads only on whole files");
        fileComments.push(input);
        return { thread: { id: `PRRT_new${fileComments.length}` } };
    };
    const rootValue = {
        addPullRequestReviewThread,
        viewer,
        node: ({ id }) => thread(id),
        repository({ owner, name }) {
            const wanted = `${owner}/${name}`.toLowerCase();
            const repository = found(repositories.find((each) => each.nameWithOwner.toLowerCase() === wanted),
                                     `a Repository with the name '${wanted}'`);
            const pullRequest = ({ number }) =>
                found(repository.pulls.find((each) => each.number === number), `a PullRequest numbered ${number}`);
            return { ...repository, pullRequest };
        },
        resolveReviewThread: mark(true),
        unresolveReviewThread: mark(false),
        convertPullRequestToDraft: setDraft(true),
        markPullRequestReadyForReview: setDraft(false),
    };
    const { data, errors = [] } = graphqlSync({
        schema, rootValue, fieldResolver, source: request.query, variableValues: request.variables,
        operationName: request.operationName,
    });
    const listed = errors.map((error) => ({ type: error.originalError?.type, ...error.toJSON() }));
    return {
        reply: { data, errors: listed.length ? listed : undefined },
        problems: listed.filter((error) => !error.type).map((error) => error.message),
        resolved,
        drafts,
        fileComments,
    };
};
