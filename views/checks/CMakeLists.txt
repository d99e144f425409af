proofdeck_library(views_checks WIDGETS
    SOURCES checkspane.cpp checkspane.h logview.cpp logview.h
    LINKS models_checks views_widgets)
