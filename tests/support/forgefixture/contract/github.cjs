// GitHub's own REST descriptions: Enterprise Server, which the stand-in imitates, and the hosted service.

function load(name, title) {
    return { ...require(`@octokit/openapi/generated/${name}.json`), info: { title }, replies: { closed: true } };
}

exports.documents = () => {
    const enterprise = load("ghes-3.19", "Enterprise Server");
    // The server sends nulls that the description does not allow: for an outdated comment, and in labels.
    const { schemas } = enterprise.components;
    const { line, position } = schemas["pull-request-review-comment"].properties;
    const { description } = schemas["pull-request-simple"].properties.labels.items.properties;
    line.nullable = position.nullable = description.nullable = true;
    return [enterprise, load("api.github.com", "hosted GitHub")];
};
