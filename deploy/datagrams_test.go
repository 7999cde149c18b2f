//go:build linux

package deploy_test

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestComposePublishesAUDPPortForEachGateway(t *testing.T) {
	dir := newProjectFolder(t)
	manual := read(t, "../docs/datagrams.md")
	write(t, filepath.Join(dir, "docker-compose.override.yml"), captures("(?s)```yaml\n(.*?)```", manual)[0])
	behindProxy := captures("`(PUBLISH_UDP=.*?)`", manual)[0]
	for setting, want := range map[string]string{
		"PUBLISH=":            "[{127.0.0.1 8080 tcp} {127.0.0.1 8080 udp}]",
		"PUBLISH=10.0.0.2:80": "[{10.0.0.2 80 tcp} {10.0.0.2 80 udp}]",
		behindProxy:           "[{127.0.0.1 8080 tcp} {0.0.0.0 8080 udp}]",
	} {
		p, err := configure(t, dir, setting)
		check(t, err)
		if got := fmt.Sprint(p.Services["gateway"].Ports); got != want {
			t.Errorf("with %s, the ports are %s", setting, got)
		}
		second := p.Services["gateway2"]
		if fmt.Sprint(second.Ports) != "[{127.0.0.1 8082 tcp} { 8082 udp}]" || second.User != "gunheat" {
			t.Errorf("with %s, the second gateway is %+v", setting, second)
		}
	}
}
