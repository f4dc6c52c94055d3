# assay_suite(TARGET NAME FOLDER) makes an object library of the theorem modules in FOLDER, with
# their sources and the folder's Markdown files embedded. An object library is always linked whole,
# so a module that nothing refers to still registers itself.
function(assay_suite target name folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB modules CONFIGURE_DEPENDS "${folder}/*.cpp")
  file(GLOB texts CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.md")
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
  add_custom_command(OUTPUT "${embedded}"
    COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${embedded}" "-DFILES=${texts}" -P "${script}"
    DEPENDS ${texts} "${script}" COMMENT "Embedding the sources of ${name}" VERBATIM)
  add_library(${target} OBJECT ${modules} "${embedded}")
  target_compile_definitions(${target} PRIVATE "ASSAY_SUITE=\"${name}\"")
  target_link_libraries(${target} PUBLIC assay::claim)
endfunction()
