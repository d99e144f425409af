proofdeck_library(models_diff
    SOURCES authorchange.cpp authorchange.h checklist.cpp checklist.h lineedits.cpp lineedits.h suggestions.cpp
            suggestions.h
            commonruns.cpp commonruns.h comparedfolders.cpp comparedfolders.h context.cpp context.h diff.cpp diff.h
            diffparser.cpp diffparser.h diffpaths.cpp diffpaths.h diffsearch.cpp diffsearch.h difftext.cpp difftext.h
            editpreview.cpp editpreview.h filediff.cpp filediff.h filenotice.cpp filenotice.h filetraits.cpp
            filetraits.h formatting.cpp formatting.h hunkwriter.cpp hunkwriter.h linematcher.cpp linematcher.h
            linepairs.cpp linepairs.h listing.cpp listing.h moves.cpp moves.h outline.cpp outline.h patchfile.cpp
            patchfile.h patchremarks.cpp patchremarks.h placement.cpp placement.h replies.cpp replies.h snapshot.h
            summarynotes.cpp summarynotes.h versions.cpp versions.h viewedmark.cpp viewedmark.h whitespace.cpp
            whitespace.h worddiff.cpp worddiff.h
    LINKS models_domain)
