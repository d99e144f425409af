proofdeck_library(models_domain
    SOURCES agentmark.cpp agentmark.h agentspec.h job.cpp job.h
            run.cpp run.h runjson.cpp runjson.h transcript.cpp transcript.h
            anchor.h capabilities.cpp capabilities.h discussion.cpp discussion.h draft.cpp draft.h forecast.cpp forecast.h
            markdowntree.cpp markdowntree.h result.h target.cpp target.h text.cpp text.h topic.cpp topic.h
            verdict.cpp verdict.h fuzzy.h fuzzy.cpp posttext.h posttext.cpp inbox.h inbox.cpp
    LINKS Qt6::Core ${CMARK_GFM_EXTENSIONS} PkgConfig::CMARK_GFM)
