include(${CMAKE_CURRENT_SOURCE_DIR}/tables/tables.cmake)

find_program(APIARY_FLATC flatc REQUIRED)

# Makes the target apiary_schema_NAME, which provides <schemas/NAME_generated.h>.
function(apiary_schema name)
  set(folder ${PROJECT_BINARY_DIR}/generated/schemas)
  add_custom_command(
    OUTPUT ${folder}/${name}_generated.h
    COMMAND ${APIARY_FLATC} --cpp --scoped-enums --reflect-names -o ${folder}
            ${CMAKE_CURRENT_SOURCE_DIR}/${name}.fbs
    DEPENDS ${name}.fbs
    COMMENT "Compiling the schema ${name}.fbs")
  add_library(apiary_schema_${name} INTERFACE ${folder}/${name}_generated.h)
endfunction()

file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
foreach(schema ${schemas})
  cmake_path(GET schema STEM name)
  apiary_schema(${name})
endforeach()
