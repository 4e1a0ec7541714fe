#include "actors/server/launch.hpp"
#include "world/game/vanilla.hpp"

int main(int argc, char** argv) {
  return apiary::launch(argc, argv, apiary::game::vanilla());
}
