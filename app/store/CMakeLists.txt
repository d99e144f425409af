proofdeck_library(app_store
    SOURCES accountstore.cpp accountstore.h database.cpp database.h deliverystore.cpp deliverystore.h
            draftstore.cpp draftstore.h folders.cpp folders.h historystore.cpp historystore.h
            jobstore.cpp jobstore.h watchstore.cpp watchstore.h
            lockfile.cpp lockfile.h runstore.cpp runstore.h schema.h
            statestore.cpp statestore.h tokenvault.cpp tokenvault.h progressstore.h progressstore.cpp
    LINKS models_domain Qt6::Sql Qt6Keychain::Qt6Keychain QCoro6::Core)
