proofdeck_library(models_items
    SOURCES checklistmodel.cpp checklistmodel.h
            coderesults.cpp coderesults.h commitmodel.cpp commitmodel.h conversationmodel.cpp conversationmodel.h
            diffnavigation.cpp diffnavigation.h diffrowmodel.cpp diffrowmodel.h diffrows.cpp diffrows.h
            diffselection.cpp diffselection.h filetreemodel.cpp filetreemodel.h inboxmodel.cpp inboxmodel.h
            labelmodel.cpp labelmodel.h pins.cpp pins.h rowchanges.h
    LINKS models_rules)
