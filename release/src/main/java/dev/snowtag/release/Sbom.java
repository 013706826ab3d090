package dev.snowtag.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One artifact's bill of materials, in CycloneDX, joined from those of the modules in it. */
final class Sbom {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Sbom() {}

  /**
   * @param modules the files that CycloneDX's plugin wrote
   */
  static String of(String artifact, String version, String sha256, List<Path> modules)
      throws IOException {
    ObjectNode bom = JSON.createObjectNode().put("bomFormat", "CycloneDX").put("version", 1);
    ObjectNode subject = bom.putObject("metadata").putObject("component");
    subject.put("type", "application").put("bom-ref", artifact);
    subject.put("name", artifact).put("version", version);
    subject.putArray("hashes").addObject().put("alg", "SHA-256").put("content", sha256);

    Map<String, ObjectNode> components = new TreeMap<>();
    Map<String, JsonNode> dependencies = new TreeMap<>();
    ObjectNode top = JSON.createObjectNode().put("ref", artifact);
    ArrayNode parts = top.putArray("dependsOn");
    for (Path file : modules) {
      JsonNode module = JSON.readTree(file.toFile());
      bom.set("specVersion", module.get("specVersion"));
      JsonNode itself = module.at("/metadata/component");
      parts.add(itself.get("bom-ref"));
      add(itself, components);
      module.path("components").forEach(component -> add(component, components));
      module
          .path("dependencies")
          .forEach(edges -> dependencies.putIfAbsent(edges.get("ref").asText(), edges));
    }
    bom.putArray("components").addAll(components.values());
    bom.putArray("dependencies").add(top).addAll(dependencies.values());
    return bom.toPrettyString() + "\n";
  }

  /**
   * Without its scope, as a dependency that is optional to Maven is packed all the same; and
   * without the addresses of its makers' servers, which say nothing of what is shipped.
   */
  private static void add(JsonNode component, Map<String, ObjectNode> components) {
    components.putIfAbsent(
        component.get("bom-ref").asText(),
        ((ObjectNode) component).remove(List.of("scope", "externalReferences")));
  }
}
