//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// peer is another program that does work on request, so that it stays warm between passes.
type peer struct {
	process    *exec.Cmd
	requests   io.WriteCloser
	answers    *bufio.Scanner
	complaints bytes.Buffer
}

func startPeer(ctx context.Context, dir, program string, args ...string) (p *peer, err error) {
	p = &peer{process: exec.CommandContext(ctx, program, args...)}
	p.process.Dir, p.process.Stderr = dir, &p.complaints
	p.requests, err = p.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := p.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.answers = bufio.NewScanner(answers)
	return p, p.process.Start()
}

// ask sends a line, and scans the answer that has the prefix into figures.
func (p *peer) ask(request, prefix string, figures ...any) error {
	// If the peer has gone, await says why.
	fmt.Fprintln(p.requests, request)
	return p.await(prefix, figures...)
}

// await skips whatever else the peer prints.
func (p *peer) await(prefix string, figures ...any) error {
	for p.answers.Scan() {
		if answer, found := strings.CutPrefix(p.answers.Text(), prefix); found {
			_, err := fmt.Sscan(answer, figures...)
			return err
		}
	}
	err := p.process.Wait()
	return errors.Join(fmt.Errorf("%s stopped:\n%s", p.process, &p.complaints), err)
}

func (p *peer) close() {
	p.requests.Close()
	_ = p.process.Wait() // its figures are in, or its failure has been reported
}

// execute runs a program to its end.
func execute(ctx context.Context, dir, program string, args ...string) error {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return nil
}
