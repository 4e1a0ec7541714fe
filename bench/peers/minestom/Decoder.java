import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.PacketVanilla;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.configuration.RegistryDataPacket;
import net.minestom.server.network.packet.server.play.ChunkDataPacket;
import net.minestom.server.network.packet.server.play.data.ChunkData;
import net.minestom.server.registry.Registries;

/** Reads clientbound packets with Minestom's readers, and throws if one fails or leaves bytes. */
final class Decoder {
  private final Registries registries;
  private int biomes;

  /** Ids are looked up in these, and not in those that the server sends. */
  Decoder(Registries registries) {
    this.registries = registries;
  }

  NetworkBuffer open(byte[] bytes) {
    return NetworkBuffer.wrap(bytes, 0, bytes.length, registries);
  }

  ServerPacket decode(ConnectionState state, int id, NetworkBuffer body) {
    ServerPacket packet = PacketVanilla.SERVER_PACKET_PARSER.parse(state, id, body);
    if (body.readableBytes() > 0) {
      throw new IllegalStateException(body.readableBytes() + " bytes are left unread");
    }
    if (packet instanceof RegistryDataPacket data && data.registryId().endsWith("worldgen/biome")) {
      biomes = data.entries().size();
    } else if (packet instanceof ChunkDataPacket chunk) {
      readSections(open(chunk.chunkData().data()));
    }
    return packet;
  }

  ClientPacket decodeOwn(byte[] bytes) {
    NetworkBuffer body = open(bytes);
    return PacketVanilla.CLIENT_PACKET_PARSER.parse(ConnectionState.PLAY, body.read(NetworkBuffer.VAR_INT), body);
  }

  /** The packet's own reader takes them as plain bytes. */
  private void readSections(NetworkBuffer sections) {
    var section = ChunkData.Section.networkType(biomes);
    while (sections.readableBytes() > 0) {
      sections.read(section);
    }
  }
}
