proofdeck_library(views_markdown WIDGETS
    SOURCES emoji.cpp emoji.h fencedcode.cpp fencedcode.h htmlparser.cpp htmlparser.h markdownhtml.cpp markdownhtml.h
            markdownresources.h markdownview.cpp markdownview.h rawhtml.cpp rawhtml.h
    LINKS views_widgets)
target_link_libraries(views_markdown PRIVATE PkgConfig::GUMBO)
