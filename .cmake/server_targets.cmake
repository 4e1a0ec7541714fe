# How the API reaches users: from the program, and from apiary::server and apiary::testing.

# Puts the whole API into TARGET, also what only plugins call, and any other modules that are named.
function(apiary_provide_api target)
  foreach(module plugin plugin_cells plugin_desk plugin_actors library ${ARGN})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:apiary_${module}>)
    target_link_libraries(${target} PRIVATE apiary_${module})
  endforeach()
  target_link_options(${target} PRIVATE
                      LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
endfunction()

apiary_provide_api(apiary)
target_link_libraries(apiary PRIVATE apiary_allocator)
set_target_properties(apiary PROPERTIES ENABLE_EXPORTS ON)

# One library has the server and the test kit, so that its users need none of Apiary's dependencies.
add_library(apiary_shared SHARED)
apiary_provide_api(apiary_shared program test_kit)
set_target_properties(apiary_shared PROPERTIES
  OUTPUT_NAME apiary
  EXPORT_NAME library
  LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(apiary_shared PRIVATE LINKER:--no-undefined)
if(APIARY_SANITIZE)
  target_link_options(apiary_shared INTERFACE -fsanitize=${APIARY_SANITIZE})
endif()

apiary_public(server apiary_public_plugin apiary_shared)
apiary_public(testing apiary_public_plugin apiary_shared)
