proofdeck_library(views_discussion WIDGETS
    SOURCES card.cpp card.h cardcontext.cpp cardcontext.h commentview.cpp commentview.h composer.cpp composer.h
            discussionactions.cpp discussionactions.h discussionstate.cpp discussionstate.h draftcard.cpp draftcard.h
            drafteditor.cpp drafteditor.h excerptview.cpp excerptview.h findingcard.cpp findingcard.h linefindings.cpp
            linefindings.h forecastline.cpp forecastline.h mentions.cpp
            mentions.h questioncard.cpp questioncard.h questions.cpp questions.h reactions.cpp reactions.h readmarks.cpp
            readmarks.h rowscroller.cpp rowscroller.h threadcard.cpp threadcard.h threadcomments.cpp threadcomments.h
    LINKS views_markdown)
