include(${CMAKE_CURRENT_SOURCE_DIR}/tables/tables.cmake)
