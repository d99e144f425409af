proofdeck_library(views_markdown WIDGETS
    SOURCES emoji.cpp emoji.h fencedcode.cpp fencedcode.h markdownhtml.cpp markdownhtml.h markdownresources.h
            markdownview.cpp markdownview.h rawhtml.cpp rawhtml.h
    LINKS views_widgets)
