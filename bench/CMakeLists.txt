apiary_module(swarm swarm apiary_base)

# It replaces the operators new and delete, and tests use it too.
add_library(apiary_heap_meter OBJECT heap_meter.cpp)
target_link_libraries(apiary_heap_meter PUBLIC apiary_common)

add_executable(swarm swarm_main.cpp)
apiary_configure(swarm apiary_swarm)

add_executable(ecs_turn ecs_turn_main.cpp ecs_tasks.cpp)
apiary_configure(ecs_turn apiary_ecs)

add_executable(bench main.cpp blocks.cpp critical_path.cpp ecs.cpp entities.cpp figures.cpp floor.cpp
                     hitting.cpp idle.cpp mail.cpp mobs.cpp peer.cpp players.cpp plugins.cpp
                     saving.cpp session_mock.cpp start.cpp terrain.cpp)
apiary_configure(bench apiary_scene apiary_library apiary_simulation apiary_swarm
                 apiary_heap_meter apiary_allocator)
add_dependencies(bench apiary ecs_turn)
# Beside the plugin API, clang-tidy takes Boost's declaration of `array` for a mistake.
set_source_files_properties(terrain.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
