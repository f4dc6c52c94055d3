# Each folder is a built-in suite.
add_library(assay_theorems INTERFACE)
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM entries CMakeLists.txt)
foreach(folder IN LISTS entries)
  string(REPLACE "_" "-" name ${folder})
  assay_modules(suite_${folder} ${name} ${folder})
  assay_compile_with(suite_${folder} assay_precompiled)
  target_link_libraries(suite_${folder} PRIVATE fmt::fmt) # only to match the precompiled header
  target_link_libraries(assay_theorems INTERFACE suite_${folder} $<TARGET_OBJECTS:suite_${folder}>)
endforeach()

assay_program(assay assay::main assay_theorems)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
