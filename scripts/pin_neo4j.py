"""Pin the jars of a Neo4j release: write their Maven coordinates and SHA-256 sums to a manifest.

For maintainers; needs `mvn`. Example: python scripts/pin_neo4j.py 2026.08.1
"""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

MANIFESTS = Path(__file__).resolve().parent.parent / "coburst" / "server" / "manifests"
BROWSER_VERSION = "5.24.0"
LIST_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:list"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>coburst</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{browser}</version>
    </dependency>
  </dependencies>
</project>
"""


def resolve(version: str) -> list[str]:
    """Maven's lines for the run-time jars: group:artifact:jar[:classifier]:version:scope:path."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(neo4j=version, browser=BROWSER_VERSION))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=jars.txt"]
        subprocess.run(["mvn", "-B", "-q", "--strict-checksums", LIST_GOAL, *options], cwd=folder, check=True)
        lines = Path(folder, "jars.txt").read_text().splitlines()
    return [line.split(" -- ")[0].strip() for line in lines if ":jar:" in line]


def manifest_row(line: str) -> str:
    coordinates, _, path = line.replace(":runtime:", ":compile:").partition(":compile:")
    group, artifact, _, *classifier, version = coordinates.split(":")
    content = Path(path).read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    return "\t".join([group, artifact, version, "".join(classifier), str(len(content)), digest])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version", help="a release of org.neo4j:neo4j")
    version = parser.parse_args().version
    rows = sorted(map(manifest_row, resolve(version)))
    manifest = MANIFESTS / f"{version}.tsv"
    manifest.write_text("\n".join(["group\tartifact\tversion\tclassifier\tsize\tsha256", *rows, ""]))
    print(f"Pinned {len(rows)} jars in {manifest}")


if __name__ == "__main__":
    main()
