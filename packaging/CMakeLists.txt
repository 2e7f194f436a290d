# `cmake --install` leaves the libraries where they are. CPack bundles them: see bundle.py.
include(GNUInstallDirs)
set_target_properties(casement casement-cli PROPERTIES INSTALL_RPATH "${CMAKE_BUILD_RPATH}")
set_target_properties(casement PROPERTIES WIN32_EXECUTABLE ON MACOSX_BUNDLE ON MACOSX_BUNDLE_BUNDLE_NAME Casement)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/resources/samples DESTINATION share/doc/casement)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/casement)

if(LINUX)
    install(TARGETS casement casement-cli)
    install(DIRECTORY share/ DESTINATION ${CMAKE_INSTALL_DATADIR})
    install(FILES ${PROJECT_SOURCE_DIR}/resources/casement.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake)
    list(GET CMAKE_PREFIX_PATH 0 CPACK_CASEMENT_ENVIRONMENT)
else()
    # Untested, as neither system has been at hand.
    install(TARGETS casement casement-cli BUNDLE DESTINATION .)
    qt_generate_deploy_app_script(TARGET casement OUTPUT_SCRIPT deployQt NO_UNSUPPORTED_PLATFORM_ERROR)
    install(SCRIPT ${deployQt})
    if(WIN32)
        list(TRANSFORM CMAKE_PREFIX_PATH APPEND /bin OUTPUT_VARIABLE libraryFolders)
        install(TARGETS casement-cli RUNTIME_DEPENDENCIES DIRECTORIES ${libraryFolders}
                PRE_EXCLUDE_REGEXES api-ms- ext-ms- POST_EXCLUDE_REGEXES "[Ss]ystem32")
        set(CPACK_GENERATOR NSIS)
    else()
        install(TARGETS casement-cli DESTINATION casement.app/Contents/MacOS)
        set(CPACK_GENERATOR DragNDrop)
    endif()
endif()

set(CPACK_PACKAGE_NAME casement)
set(CPACK_PACKAGE_VENDOR Casement)
set(CPACK_PACKAGE_CONTACT "The Casement project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop explorer for tables too big for a spreadsheet")
set(CPACK_PACKAGE_DESCRIPTION "Opens CSV, Excel, SAS and Parquet files, also in archives, buckets and
databases, as typed tables to page through, filter, profile, append and save.")
set(CPACK_PACKAGE_FILE_NAME casement-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_EXECUTABLES casement Casement)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Casement)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
# All else is bundled.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34), ca-certificates, fontconfig-config, xkb-data, libx11-data")

set(CPACK_NSIS_DISPLAY_NAME Casement)
set(CPACK_NSIS_MODIFY_PATH ON)
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)

set(CPACK_DMG_VOLUME_NAME Casement)
set(CPACK_DMG_FORMAT UDZO)

include(CPack)
