import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Random;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.server.ServerTickMonitorEvent;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;

/**
 * Minestom with a scene of bench/peer.hpp. Arguments: the port, a file for the time of each tick,
 * the number of players, their spacing, and the number of pigs.
 */
public final class Peer {
  private static final int GROUND = -60;
  private static final int HALF_PEN = 125;
  private static final int LOADED_CHUNKS = 12;
  // Minestom takes the attribute as blocks a tick. In vanilla, a pig's 0.25 comes to this.
  private static final double PIG_PACE = 0.135;

  private Peer() {}

  public static void main(String[] args) throws IOException {
    int players = Integer.parseInt(args[2]);
    double spacing = Double.parseDouble(args[3]);
    PrintStream ticks = new PrintStream(args[1]);

    MinecraftServer server = MinecraftServer.init();
    InstanceContainer level = MinecraftServer.getInstanceManager().createInstanceContainer();
    level.setGenerator(unit -> unit.modifier().fillHeight(-64, GROUND, Block.GRASS_BLOCK));
    addPigs(level, Integer.parseInt(args[4]));
    MinecraftServer.getGlobalEventHandler()
        .addListener(ServerTickMonitorEvent.class, tick -> ticks.println(tick.getTickMonitor().getTickTime()))
        .addListener(AsyncPlayerConfigurationEvent.class, join -> {
          int number = Integer.parseInt(join.getPlayer().getUsername().replaceAll("\\D", ""));
          join.setSpawningInstance(level);
          join.getPlayer().setRespawnPoint(placeOf(number, players, spacing));
        });
    server.start("127.0.0.1", Integer.parseInt(args[0]));
  }

  private static Pos placeOf(int number, int players, double spacing) {
    int side = (int) Math.ceil(Math.sqrt(players));
    return new Pos((number % side - side / 2) * spacing + 0.5, GROUND, (number / side - side / 2) * spacing + 0.5);
  }

  private static void addPigs(InstanceContainer level, int count) {
    if (count == 0) {
      return;
    }
    // The search for a path looks beyond the fence, and throws where nothing is loaded.
    for (int x = -LOADED_CHUNKS; x < LOADED_CHUNKS; x++) {
      for (int z = -LOADED_CHUNKS; z < LOADED_CHUNKS; z++) {
        level.loadChunk(x, z).join();
      }
    }
    for (int along = -HALF_PEN - 1; along <= HALF_PEN; along++) {
      for (int across : new int[] {-HALF_PEN - 1, HALF_PEN}) {
        level.setBlock(along, GROUND, across, Block.OAK_FENCE);
        level.setBlock(across, GROUND, along, Block.OAK_FENCE);
      }
    }
    Random random = new Random(1);
    for (int made = 0; made < count; made++) {
      EntityCreature pig = new EntityCreature(EntityType.PIG);
      pig.getAttribute(Attribute.MOVEMENT_SPEED).setBaseValue(PIG_PACE);
      pig.addAIGroup(List.of(new Stroll(pig, HALF_PEN)), List.of());
      Pos feet = new Pos(random.nextDouble(1 - HALF_PEN, HALF_PEN - 1), GROUND, random.nextDouble(1 - HALF_PEN, HALF_PEN - 1));
      pig.setInstance(level, feet).join();
    }
  }
}
