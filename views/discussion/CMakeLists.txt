proofdeck_library(views_discussion WIDGETS
    SOURCES card.cpp card.h commentview.cpp commentview.h composer.cpp composer.h discussionhub.cpp discussionhub.h
            draftcard.cpp draftcard.h excerptview.cpp excerptview.h forecastline.cpp forecastline.h mentions.cpp
            mentions.h reactions.cpp reactions.h readmarks.cpp readmarks.h rowscroller.cpp rowscroller.h threadcard.cpp
            threadcard.h
    LINKS views_markdown)
