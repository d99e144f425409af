proofdeck_library(app_store
    SOURCES accountstore.cpp accountstore.h database.cpp database.h deliverystore.cpp deliverystore.h draftstore.cpp
            draftstore.h folders.cpp folders.h historystore.cpp historystore.h jobstore.cpp jobstore.h lockfile.cpp
            lockfile.h logsyncer.cpp logsyncer.h mergestore.cpp mergestore.h migration.cpp migration.h
            outboxstore.cpp outboxstore.h
            progressstore.cpp progressstore.h questionstore.cpp questionstore.h roundstore.cpp roundstore.h runstore.cpp
            runstore.h schema.h statestore.cpp statestore.h storewatcher.cpp storewatcher.h tokenvault.cpp tokenvault.h
            topicindex.cpp topicindex.h topicstore.cpp topicstore.h watchstore.cpp watchstore.h
    LINKS app_system Qt6::Sql Qt6Keychain::Qt6Keychain QCoro6::Core)
