file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg seeds/*.md themes/*)
add_library(resources STATIC ${PROJECT_BINARY_DIR}/empty.cpp)
set_target_properties(resources PROPERTIES AUTOMOC OFF)
target_link_libraries(resources PRIVATE Qt6::Core)
qt_add_resources(resources proofdeck PREFIX / FILES ${files})

# GitHub's names for emoji come from goldmark-emoji. Only its table is used, so Go is not needed.
set(emoji_package golang-github-yuin-goldmark-emoji-dev)
find_path(PROOFDECK_EMOJI_SOURCE definition/github.go
    PATH_SUFFIXES share/gocode/src/github.com/yuin/goldmark-emoji
    DOC "The folder with the source of goldmark-emoji")
if(NOT EXISTS "${PROOFDECK_EMOJI_SOURCE}/definition/github.go")
    message(FATAL_ERROR "The table of emoji is missing. On Debian, install ${emoji_package}. Elsewhere, set "
        "PROOFDECK_EMOJI_SOURCE to a folder with the source of goldmark-emoji 1.0.3.")
endif()
find_file(PROOFDECK_EMOJI_LICENCE NAMES LICENSE copyright
    PATHS ${PROOFDECK_EMOJI_SOURCE} /usr/share/doc/${emoji_package} NO_DEFAULT_PATH
    DOC "The licence of goldmark-emoji, which is installed with Proofdeck")
if(NOT PROOFDECK_EMOJI_LICENCE)
    message(FATAL_ERROR "The licence of goldmark-emoji is missing. Set PROOFDECK_EMOJI_LICENCE to its file.")
endif()

set(emoji_table ${CMAKE_CURRENT_BINARY_DIR}/emoji.txt)
add_custom_command(OUTPUT ${emoji_table}
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/emojitable.py
        ${PROOFDECK_EMOJI_SOURCE}/definition/github.go ${emoji_table}
    DEPENDS emojitable.py ${PROOFDECK_EMOJI_SOURCE}/definition/github.go
    COMMENT "Writing the table of emoji"
    VERBATIM)
qt_add_resources(resources emoji PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${emoji_table})

# Called directly, since Debian packs CMake's LinguistTools module with the development files of all Qt's tools.
get_target_property(qmake Qt6::qmake LOCATION)
execute_process(COMMAND ${qmake} -query QT_HOST_BINS OUTPUT_VARIABLE qt_programs OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(PROOFDECK_LRELEASE lrelease HINTS ${qt_programs} REQUIRED)
set(english ${CMAKE_CURRENT_BINARY_DIR}/proofdeck_en.qm)
add_custom_command(OUTPUT ${english}
    COMMAND ${PROOFDECK_LRELEASE} -silent ${CMAKE_CURRENT_SOURCE_DIR}/translations/proofdeck_en.ts -qm ${english}
    DEPENDS translations/proofdeck_en.ts
    COMMENT "Compiling the English catalogue"
    VERBATIM)
qt_add_resources(resources translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${english})
