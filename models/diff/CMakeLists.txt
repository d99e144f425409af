proofdeck_library(models_diff
    SOURCES difftext.cpp difftext.h
            commonruns.cpp commonruns.h context.cpp context.h diff.cpp diff.h diffparser.cpp diffparser.h
            diffpaths.cpp diffpaths.h filediff.cpp filediff.h filenotice.cpp filenotice.h linepairs.cpp linepairs.h
            patchfile.cpp patchfile.h placement.cpp placement.h snapshot.h worddiff.cpp worddiff.h hunkwriter.h hunkwriter.cpp whitespace.h whitespace.cpp filetraits.h filetraits.cpp moves.h moves.cpp diffsearch.h diffsearch.cpp versions.h versions.cpp
    LINKS models_domain)
