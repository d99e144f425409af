// GitHub's own REST descriptions: Enterprise Server, which the stand-in imitates, and the hosted service.

function load(name, title) {
    return { ...require(`@octokit/openapi/generated/${name}.json`), info: { title }, replies: { closed: true } };
}

exports.documents = () => {
    const enterprise = load("ghes-3.19", "Enterprise Server");
    // The server sends null for an outdated comment, which the description does not allow.
    const { line, position } = enterprise.components.schemas["pull-request-review-comment"].properties;
    line.nullable = position.nullable = true;
    return [enterprise, load("api.github.com", "hosted GitHub")];
};
