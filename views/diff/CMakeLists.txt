proofdeck_library(views_diff WIDGETS
    SOURCES diffcommands.cpp diffcommands.h diffmetrics.cpp diffmetrics.h diffpainter.cpp diffpainter.h
            diffpointer.cpp diffpointer.h diffview.cpp diffview.h filespane.cpp filespane.h filetree.cpp filetree.h
            linelayouts.cpp linelayouts.h syntaxcolors.cpp syntaxcolors.h pictures.h pictures.cpp diffscene.h diffscene.cpp findbar.h findbar.cpp findingsbanner.h findingsbanner.cpp diffaccessible.h diffaccessible.cpp spokenrow.h spokenrow.cpp
    LINKS models_items views_common)
