<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.proofdeck.Proofdeck</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Proofdeck</name>
  <summary>Review pull requests on Forgejo, Gitea and GitHub</summary>
  <description>
    <p>
      Paste a link, read the whole diff with its threads in place, comment on lines, and submit a formal review, by
      keyboard or mouse. After a push or a rebase, see only what the author changed since your review.
    </p>
    <p>
      Where a coding agent also works, Proofdeck shows which comments wake it, and runs it on a comment that you
      choose. You read the exact prompt first, and approve what it publishes.
    </p>
  </description>
  <launchable type="desktop-id">proofdeck.desktop</launchable>
  <provides>
    <binary>proofdeck</binary>
    <binary>proofdeck-cli</binary>
    <mediatype>text/x-patch</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
</component>
