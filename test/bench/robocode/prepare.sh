#!/bin/sh
# Makes this folder a home for Debian's Robocode, and writes the arguments that start PeerBench in it.
# It needs Java 17.
set -eu
jar=$(dpkg -L robocode | grep '/robocode\.jar$')
mkdir classes robots config
cp -r "$(dpkg -L robocode | grep '/robots/sample$')" robots/
javac -nowarn -proc:none -cp "$jar" -d classes PeerBench.java
javac -nowarn -proc:none -cp "$jar" -d robots bots/*.java
for bot in marksman circler; do echo "robot.classname=bots.$bot" >"robots/bots/$bot.properties"; done

# Robocode's own heap limit and its sandbox stay on. Replay recording is off.
echo 'robocode.options.common.enableReplayRecording=false' >config/robocode.properties
echo -Xmx512M -Djava.awt.headless=true -Djava.security.manager=allow \
    --add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED -cp "$jar:classes" PeerBench "$PWD" >arguments
