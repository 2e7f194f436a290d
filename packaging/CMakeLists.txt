# `cmake --install` for a build against libraries that stay where they are. Nothing is bundled.
include(GNUInstallDirs)
set_target_properties(casement casement-cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS casement casement-cli)
install(FILES casement.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/casement.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
