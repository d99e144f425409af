# Copy this to .github/workflows/agent.yml. It needs a runner that has Proofdeck installed and the agent on its
# PATH, and the secrets AGENT_TOKEN, a token of the agent's own account, and MODEL_KEY. Name the agent in the last step.
# A fork can change this file and run it on that runner: use a private repository, or require approval for forks' workflows.
name: Agent

on:
  issue_comment:
    types: [created, edited]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created, edited]
  # Unlike pull_request, this takes the workflow from the base branch, and also runs when there are conflicts.
  pull_request_target:
    types: [opened, labeled, review_requested]
  issues:
    types: [opened, labeled]
  # Name the workflows whose failure the agent is to look into. Other CI systems report through the two events below.
  workflow_run:
    workflows: [CI]
    types: [completed]
  check_suite:
    types: [completed]
  status:

# The workflow's own token is not used, and nothing is checked out: Proofdeck fetches only a branch that it trusts.
permissions: {}

# One at a time for each pull request or issue. Only the newest run waits, and --catch-up answers the requests of the others.
concurrency:
  group: >-
    agent-${{ github.event.pull_request.number || github.event.issue.number
    || github.event.workflow_run.head_sha || github.event.check_suite.head_sha || github.event.sha }}
  cancel-in-progress: false

jobs:
  agent:
    # Proofdeck would not run a fork's branch without a person.
    if: ${{ !github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: self-hosted
    timeout-minutes: 60
    steps:
      - name: Handle the event
        env:
          PROOFDECK_SERVER: ${{ github.server_url }}
          PROOFDECK_AGENT_TOKEN: ${{ secrets.AGENT_TOKEN }}
          AGENT: omp
          # The model's key, under the name that your agent reads.
          ANTHROPIC_API_KEY: ${{ secrets.MODEL_KEY }}
          # "on" takes bubblewrap and user namespaces, which most containers forbid. With "off", whatever steers the
          # agent has all of this runner, AGENT_TOKEN included.
          SANDBOX: "on"
          # What the agent may reach beyond its model's usual hosts, as in "[packages.example.org]".
          HOSTS: "[]"
          # Whether the planning and intake labels, and failed checks, start the agent.
          IMPLEMENT: "true"
          WATCH_CI: "true"
        run: |
          PROOFDECK_HOME=$(mktemp -d)
          export PROOFDECK_HOME
          trap 'rm -rf "$PROOFDECK_HOME"' EXIT
          mkdir "$PROOFDECK_HOME/config"
          cat > "$PROOFDECK_HOME/config/config.yaml" << END
          default_agent: $AGENT
          agents:
            $AGENT: {sandbox: {hosts: $HOSTS}}
          repositories:
            - url: $PROOFDECK_SERVER/$GITHUB_REPOSITORY
              unattended: true
              sandbox: $SANDBOX
              implement: $IMPLEMENT
              watch_ci: $WATCH_CI
          END
          proofdeck-cli handle-event "$GITHUB_EVENT_PATH" --catch-up
