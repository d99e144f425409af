proofdeck_library(models_diff
    SOURCES editpreview.cpp editpreview.h
            commonruns.cpp commonruns.h comparedfolders.cpp comparedfolders.h
            context.cpp context.h diff.cpp diff.h diffparser.cpp diffparser.h
            diffpaths.cpp diffpaths.h diffsearch.cpp diffsearch.h difftext.cpp difftext.h filediff.cpp filediff.h
            filenotice.cpp filenotice.h filetraits.cpp filetraits.h hunkwriter.cpp hunkwriter.h
            linepairs.cpp linepairs.h moves.cpp moves.h patchfile.cpp patchfile.h patchremarks.cpp patchremarks.h
            placement.cpp placement.h snapshot.h
            versions.cpp versions.h viewedmark.cpp viewedmark.h
            whitespace.cpp whitespace.h worddiff.cpp worddiff.h
            linematcher.cpp linematcher.h outline.cpp outline.h replies.cpp replies.h
    LINKS models_domain)
