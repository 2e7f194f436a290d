# CPack runs this on the installed tree, before it packs that.
set(root ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
execute_process(COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/bundle.py ${CPACK_CASEMENT_ENVIRONMENT} ${root}
                COMMAND_ERROR_IS_FATAL ANY)
foreach(program casement casement-cli)
    file(RPATH_SET FILE ${root}/bin/${program} NEW_RPATH "$ORIGIN/../lib/casement/lib")
endforeach()
