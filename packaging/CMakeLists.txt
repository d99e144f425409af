set(private_libraries ${CMAKE_INSTALL_LIBDIR}/proofdeck)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/proofdeck)

install(TARGETS proofdeck proofdeck-cli)
install(TARGETS proofdeck-helper DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/proofdeck)

# Only the KSyntaxHighlighting that debian12-syntax-highlighting assembles is bundled.
get_target_property(bundled_licences KF6::SyntaxHighlighting PROOFDECK_LICENCES)
if(bundled_licences)
    install(IMPORTED_RUNTIME_ARTIFACTS KF6::SyntaxHighlighting LIBRARY DESTINATION ${private_libraries})
    install(DIRECTORY ${bundled_licences}/ DESTINATION ${documents}/licences)
    file(RELATIVE_PATH from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/proofdeck)
    set_target_properties(proofdeck PROPERTIES INSTALL_RPATH "$ORIGIN/${from_programs}")
    get_filename_component(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${bundled_licences}/../../lib ABSOLUTE)
endif()

# Its table of emoji is compiled into the programs.
install(FILES ${PROOFDECK_EMOJI_LICENCE} DESTINATION ${documents}/licences RENAME goldmark-emoji.copyright)

install(FILES desktop/proofdeck.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/app.proofdeck.Proofdeck.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../resources/icons/proofdeck.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES systemd/proofdeck-watch.service DESTINATION ${CMAKE_INSTALL_DATADIR}/systemd/user)
install(FILES ../README.md DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})
install(DIRECTORY workflows DESTINATION ${documents}/packaging)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/share)
file(GLOB generator CONFIGURE_DEPENDS shellhelp/*.py)
add_custom_command(OUTPUT ${generated}/man/man1/proofdeck-cli.1.gz
    COMMAND ${Python3_EXECUTABLE} -B -m shellhelp $<TARGET_FILE:proofdeck-cli> ${generated}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS proofdeck-cli ${generator}
    COMMENT "Writing man pages and shell completions")
add_custom_target(shellhelp ALL DEPENDS ${generated}/man/man1/proofdeck-cli.1.gz)
install(DIRECTORY ${generated}/ DESTINATION ${CMAKE_INSTALL_DATADIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME proofdeck)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "pull request reviews on Forgejo, Gitea and GitHub")
set(CPACK_PACKAGE_DESCRIPTION
    "Read a diff with its threads in place, comment on lines and submit a review,
in a window or from a terminal. Shows which comments wake a coding agent, and
runs the agent on the one that you choose.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION vcs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What Qt loads and what Proofdeck runs, which the linker does not see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "bubblewrap, ca-certificates, git, libqt6sql6-sqlite, qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.5), \
universal-ctags")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono, fonts-noto-color-emoji, qt6-wayland")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
