proofdeck_library(models_domain
    SOURCES agentmark.cpp agentmark.h agentreport.cpp agentreport.h agentspec.h anchor.h basechange.h capabilities.cpp
            capabilities.h discussion.cpp discussion.h draft.cpp draft.h encoding.cpp encoding.h enumnames.h
            finding.h landing.cpp landing.h merge.h stack.cpp stack.h
            fingerprint.cpp fingerprint.h forecast.cpp forecast.h fuzzy.cpp fuzzy.h hiddentext.cpp hiddentext.h
            inbox.cpp inbox.h job.cpp job.h json.cpp json.h markdowntree.cpp markdowntree.h posttext.cpp posttext.h
            proposal.cpp proposal.h proposaljson.cpp proposaljson.h question.h references.cpp references.h result.h
            round.cpp round.h run.cpp run.h runjson.cpp runjson.h runkind.cpp runkind.h runpolicy.cpp runpolicy.h
            sandboxpolicy.cpp sandboxpolicy.h secrets.cpp secrets.h target.cpp target.h text.cpp text.h textmerge.cpp
            textmerge.h topic.cpp topic.h transcript.cpp transcript.h verdict.cpp verdict.h
            propose.cpp runkinds/address.cpp runkinds/checks.cpp runkinds/implement.cpp runkinds/plan.cpp
            runkinds/comment.cpp runkinds/question.cpp runkinds/review.cpp runkinds/round.cpp runkinds/triage.cpp
    LINKS Qt6::Core ${CMARK_GFM_EXTENSIONS} PkgConfig::CMARK_GFM)
target_link_libraries(models_domain PRIVATE PkgConfig::UCHARDET)
