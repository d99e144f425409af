<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>Proofdeck</name>
    <message numerus="yes">
        <source>%n minutes</source>
        <translation>
            <numerusform>%n minute</numerusform>
            <numerusform>%n minutes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n seconds</source>
        <translation>
            <numerusform>%n second</numerusform>
            <numerusform>%n seconds</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Read %n topics.</source>
        <translation>
            <numerusform>Read %n topic.</numerusform>
            <numerusform>Read %n topics.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Watching %n repositories.</source>
        <translation>
            <numerusform>Watching %n repository.</numerusform>
            <numerusform>Watching %n repositories.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n files that are not listed</source>
        <translation>
            <numerusform>%n file that is not listed</numerusform>
            <numerusform>%n files that are not listed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n draft comments</source>
        <translation>
            <numerusform>%n draft comment</numerusform>
            <numerusform>%n draft comments</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n comments</source>
        <translation>
            <numerusform>%n comment</numerusform>
            <numerusform>%n comments</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n of its comments</source>
        <translation>
            <numerusform>%n of its comments</numerusform>
            <numerusform>%n of its comments</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n comments on lines</source>
        <translation>
            <numerusform>%n comment on a line</numerusform>
            <numerusform>%n comments on lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n checks</source>
        <translation>
            <numerusform>%n check</numerusform>
            <numerusform>%n checks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n labels</source>
        <translation>
            <numerusform>%n label</numerusform>
            <numerusform>%n labels</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n commits</source>
        <translation>
            <numerusform>%n commit</numerusform>
            <numerusform>%n commits</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n label changes</source>
        <translation>
            <numerusform>%n label change</numerusform>
            <numerusform>%n label changes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n new issues</source>
        <translation>
            <numerusform>%n new issue</numerusform>
            <numerusform>%n new issues</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n posts</source>
        <translation>
            <numerusform>%n post</numerusform>
            <numerusform>%n posts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n unchanged lines</source>
        <translation>
            <numerusform>%n unchanged line</numerusform>
            <numerusform>%n unchanged lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>pushed %n commits</source>
        <translation>
            <numerusform>pushed %n commit</numerusform>
            <numerusform>pushed %n commits</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n minutes ago</source>
        <translation>
            <numerusform>a minute ago</numerusform>
            <numerusform>%n minutes ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hours ago</source>
        <translation>
            <numerusform>an hour ago</numerusform>
            <numerusform>%n hours ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n days ago</source>
        <translation>
            <numerusform>yesterday</numerusform>
            <numerusform>%n days ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The file has %n lines.</source>
        <translation>
            <numerusform>The file has %n line.</numerusform>
            <numerusform>The file has %n lines.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n uses</source>
        <translation>
            <numerusform>%n use</numerusform>
            <numerusform>%n uses</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n lines</source>
        <translation>
            <numerusform>%n line</numerusform>
            <numerusform>%n lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Collapsed %n files that change only in formatting.</source>
        <translation>
            <numerusform>Collapsed %n file that changes only in formatting.</numerusform>
            <numerusform>Collapsed %n files that change only in formatting.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Opened %n files that change only in formatting.</source>
        <translation>
            <numerusform>Opened %n file that changes only in formatting.</numerusform>
            <numerusform>Opened %n files that change only in formatting.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n changed files are not shown: %1.</source>
        <translation>
            <numerusform>%n changed file is not shown: %1.</numerusform>
            <numerusform>%n changed files are not shown: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n threads are open</source>
        <translation>
            <numerusform>%n thread is open</numerusform>
            <numerusform>%n threads are open</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n files are not viewed</source>
        <translation>
            <numerusform>%n file is not viewed</numerusform>
            <numerusform>%n files are not viewed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Needs %n approvals</source>
        <translation>
            <numerusform>Needs %n approval</numerusform>
            <numerusform>Needs %n approvals</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 requires %n more approvals.</source>
        <translation>
            <numerusform>%1 requires %n more approval.</numerusform>
            <numerusform>%1 requires %n more approvals.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n pull requests</source>
        <translation>
            <numerusform>%n pull request</numerusform>
            <numerusform>%n pull requests</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::AgentPanel</name>
    <message numerus="yes">
        <source>%n parts shortened</source>
        <translation>
            <numerusform>%n part shortened</numerusform>
            <numerusform>%n parts shortened</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hidden parts</source>
        <translation>
            <numerusform>%n hidden part</numerusform>
            <numerusform>%n hidden parts</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::BannerController</name>
    <message numerus="yes">
        <source>%n of your draft comments no longer fit.</source>
        <translation>
            <numerusform>%n of your draft comments no longer fits.</numerusform>
            <numerusform>%n of your draft comments no longer fit.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::CodeBrowser</name>
    <message numerus="yes">
        <source>%1 has only %n lines.</source>
        <translation>
            <numerusform>%1 has only %n line.</numerusform>
            <numerusform>%1 has only %n lines.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::FindBar</name>
    <message numerus="yes">
        <source>%1 matches</source>
        <translation>
            <numerusform>%1 match</numerusform>
            <numerusform>%1 matches</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::FindingsBanner</name>
    <message numerus="yes">
        <source>%n added lines hold bidirectional or invisible characters, and may not do what they seem to.</source>
        <translation>
            <numerusform>%n added line holds bidirectional or invisible characters, and may not do what it seems to.</numerusform>
            <numerusform>%n added lines hold bidirectional or invisible characters, and may not do what they seem to.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::QueuePane</name>
    <message numerus="yes">
        <source>failed %n times</source>
        <translation>
            <numerusform>failed once</numerusform>
            <numerusform>failed %n times</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::SubmitDialog</name>
    <message numerus="yes">
        <source>%n draft comments</source>
        <translation>
            <numerusform>%n draft comment</numerusform>
            <numerusform>%n draft comments</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n comments do not fit the diff as it is now.</source>
        <translation>
            <numerusform>%n comment does not fit the diff as it is now.</numerusform>
            <numerusform>%n comments do not fit the diff as it is now.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Put them in the summary, each with a link to its lines (Alt+S)</source>
        <translation>
            <numerusform>Put it in the summary, with a link to its lines (Alt+S)</numerusform>
            <numerusform>Put them in the summary, each with a link to its lines (Alt+S)</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::SuggestionsDialog</name>
    <message numerus="yes">
        <source>Commit %n suggestions</source>
        <translation>
            <numerusform>Commit %n suggestion</numerusform>
            <numerusform>Commit %n suggestions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::ThreadCard</name>
    <message numerus="yes">
        <source>%n lines</source>
        <translation>
            <numerusform>%n line</numerusform>
            <numerusform>%n lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>proofdeck::ThreadComments</name>
    <message numerus="yes">
        <source>%n earlier replies…</source>
        <translation>
            <numerusform>%n earlier reply…</numerusform>
            <numerusform>%n earlier replies…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n later replies…</source>
        <translation>
            <numerusform>%n later reply…</numerusform>
            <numerusform>%n later replies…</numerusform>
        </translation>
    </message>
</context>
</TS>
