#!/bin/sh
# Starts PeerBench on Debian's Robocode, in a working folder that holds PeerBench.java and that
# Robocode may fill. It needs Java 17; JAVA and JAVAC choose one.
set -eu
jar=$(dpkg -L robocode | grep '/robocode\.jar$')
mkdir classes robots config
cp -r "$(dpkg -L robocode | grep '/robots/sample$')" robots/
"${JAVAC:-javac}" -nowarn -proc:none -cp "$jar" -d classes PeerBench.java

# Robocode's own heap limit and its sandbox stay on. Replay recording is off.
echo 'robocode.options.common.enableReplayRecording=false' >config/robocode.properties
exec "${JAVA:-java}" -Xmx512M -Djava.awt.headless=true -Djava.security.manager=allow \
    --add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED -cp "$jar:classes" PeerBench "$PWD"
