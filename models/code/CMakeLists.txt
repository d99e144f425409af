proofdeck_library(models_code
    SOURCES changeoutline.cpp changeoutline.h filerole.cpp filerole.h names.cpp names.h readingorder.cpp readingorder.h
            symbols.cpp symbols.h
    LINKS models_diff)
