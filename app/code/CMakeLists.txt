proofdeck_library(app_code
    SOURCES attributes.cpp attributes.h codestore.h ctags.cpp ctags.h history.cpp history.h
            orderfiles.cpp orderfiles.h search.cpp search.h
    LINKS app_git models_code Qt6::Concurrent)
