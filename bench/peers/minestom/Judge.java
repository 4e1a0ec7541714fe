import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import net.kyori.adventure.resource.ResourcePackStatus;
import net.minestom.server.MinecraftServer;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.client.common.ClientKeepAlivePacket;
import net.minestom.server.network.packet.client.common.ClientResourcePackStatusPacket;
import net.minestom.server.network.packet.client.common.ClientSettingsPacket;
import net.minestom.server.network.packet.client.configuration.ClientFinishConfigurationPacket;
import net.minestom.server.network.packet.client.configuration.ClientSelectKnownPacksPacket;
import net.minestom.server.network.packet.client.handshake.ClientHandshakePacket;
import net.minestom.server.network.packet.client.login.ClientLoginAcknowledgedPacket;
import net.minestom.server.network.packet.client.login.ClientLoginStartPacket;
import net.minestom.server.network.packet.client.play.ClientChunkBatchReceivedPacket;
import net.minestom.server.network.packet.client.play.ClientPlayerLoadedPacket;
import net.minestom.server.network.packet.client.play.ClientTeleportConfirmPacket;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.common.DisconnectPacket;
import net.minestom.server.network.packet.server.common.KeepAlivePacket;
import net.minestom.server.network.packet.server.common.ResourcePackPushPacket;
import net.minestom.server.network.packet.server.configuration.FinishConfigurationPacket;
import net.minestom.server.network.packet.server.configuration.SelectKnownPacksPacket;
import net.minestom.server.network.packet.server.login.LoginSuccessPacket;
import net.minestom.server.network.packet.server.login.SetCompressionPacket;
import net.minestom.server.network.packet.server.play.ChunkBatchFinishedPacket;
import net.minestom.server.network.packet.server.play.PlayerPositionAndLookPacket;
import net.minestom.server.network.player.ClientSettings;

/**
 * A client that has Minestom read all that a server on loopback sends. Arguments: the port, a name,
 * and the seconds after which it leaves, unless it has been kicked.
 *
 * <p>It prints "ok STATE ID CLASS" or "bad STATE ID HEX CAUSE" for each packet, and ends with status
 * 1 if any was bad. Each line of its input is the hex of a packet to send in play.
 */
public final class Judge {
  private static final float COLUMNS_PER_TICK = 64;
  private static final int BYTES_SHOWN = 200;

  private final Link link;
  private final Decoder decoder;
  private boolean isKicked = false;
  private int failures = 0;

  private Judge(Link link, Decoder decoder) {
    this.link = link;
    this.decoder = decoder;
  }

  public static void main(String[] args) throws IOException {
    int port = Integer.parseInt(args[0]);
    // The readers need the registries. This server is never started.
    MinecraftServer.init();
    long deadline = System.currentTimeMillis() + 1000L * Integer.parseInt(args[2]);
    try (Link link = new Link(port)) {
      Judge judge = new Judge(link, new Decoder(MinecraftServer.process()));
      judge.logIn(port, args[1]);
      Thread.ofVirtual().start(judge::passOnInput);
      while (!judge.isKicked && System.currentTimeMillis() < deadline) {
        judge.hear(link.receive());
      }
      System.exit(judge.failures == 0 && link.state() == ConnectionState.PLAY ? 0 : 1);
    }
  }

  private void logIn(int port, String name) throws IOException {
    var intent = ClientHandshakePacket.Intent.LOGIN;
    link.send(new ClientHandshakePacket(MinecraftServer.PROTOCOL_VERSION, Link.LOOPBACK, port, intent));
    byte[] seed = ("OfflinePlayer:" + name).getBytes(StandardCharsets.UTF_8);
    link.send(new ClientLoginStartPacket(name, UUID.nameUUIDFromBytes(seed)));
  }

  private void passOnInput() {
    try {
      for (String line; (line = IO.readln()) != null; ) {
        link.send(decoder.decodeOwn(HexFormat.of().parseHex(line)));
      }
    } catch (IOException | RuntimeException error) {
      error.printStackTrace();
      System.exit(2);
    }
  }

  private void hear(byte[] bytes) throws IOException {
    ConnectionState state = link.state();
    NetworkBuffer body = decoder.open(bytes);
    int id = body.read(NetworkBuffer.VAR_INT);
    try {
      ServerPacket packet = decoder.decode(state, id, body);
      answer(packet);
      System.out.println("ok " + state + " " + id + " " + packet.getClass().getSimpleName());
    } catch (RuntimeException error) {
      failures++;
      String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, BYTES_SHOWN));
      System.out.println("bad " + state + " " + id + " " + start + " " + error.toString().replace('\n', ' '));
    }
  }

  private void answer(ServerPacket packet) throws IOException {
    switch (packet) {
      case SetCompressionPacket(int threshold) -> link.compressFrom(threshold);
      case LoginSuccessPacket _ -> {
        link.send(new ClientLoginAcknowledgedPacket());
        link.send(new ClientSettingsPacket(ClientSettings.DEFAULT));
      }
      // A client that knows no pack is sent the registries whole.
      case SelectKnownPacksPacket _ -> link.send(new ClientSelectKnownPacksPacket(List.of()));
      case ResourcePackPushPacket pack ->
          link.send(new ClientResourcePackStatusPacket(pack.id(), ResourcePackStatus.DECLINED));
      case FinishConfigurationPacket _ -> link.send(new ClientFinishConfigurationPacket());
      case KeepAlivePacket(long id) -> link.send(new ClientKeepAlivePacket(id));
      case ChunkBatchFinishedPacket _ -> link.send(new ClientChunkBatchReceivedPacket(COLUMNS_PER_TICK));
      case PlayerPositionAndLookPacket place -> {
        link.send(new ClientTeleportConfirmPacket(place.teleportId()));
        link.send(new ClientPlayerLoadedPacket());
      }
      case DisconnectPacket _ -> isKicked = true;
      default -> {}
    }
  }
}
