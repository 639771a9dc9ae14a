package io.hugepg.core.benchmark.report;

import io.hugepg.core.benchmark.verdict.Verdict;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** The page's look. The arms' colours are from Okabe and Ito's set, which stays distinct to colour-blind readers. */
final class Style {
    static final String CSS = """
            :root{color-scheme:light dark;--page:#f4f6f9;--card:#fff;--ink:#18212f;--soft:#566173;--rule:#dfe4ec;
            --a0:#d55e00;--a1:#0072b2;--a2:#009e73;--a3:#b8608f;--a4:#6b7280;
            --good:#0a6640;--warn:#8a4200;--bad:#b01c2e}
            @media(prefers-color-scheme:dark){:root{--page:#0e131b;--card:#171e29;--ink:#e7ecf3;--soft:#a0abbb;
            --rule:#2c3646;--a0:#f0883e;--a1:#56b4e9;--a2:#2fbf94;--a3:#dd94bd;--a4:#a8b0bd;
            --good:#62d6a0;--warn:#ffb870;--bad:#ff929c}}
            *{box-sizing:border-box}
            body{margin:0 auto;padding:26px 24px;max-width:1200px;background:var(--page);color:var(--ink);
            font:14px/1.5 Inter,system-ui,sans-serif;overflow-wrap:break-word}
            h1{margin:0;font-size:26px;line-height:1.25;letter-spacing:-.02em}
            h2{margin:0 0 10px;font-size:17px}h2 .badge{margin-left:8px;vertical-align:2px}
            header p{margin:2px 0 16px;color:var(--soft)}
            section{margin-bottom:16px;padding:16px 22px;background:var(--card);border:1px solid var(--rule);
            border-radius:12px;break-inside:avoid}
            a{color:inherit;text-decoration-color:var(--soft);text-underline-offset:3px}
            code{font:12px ui-monospace,monospace}ul{margin:0;padding-left:20px}li{margin:4px 0;max-width:110ch}
            .scroll{overflow-x:auto}table{width:100%;border-collapse:collapse}
            th,td{padding:7px 18px 7px 0;border-top:1px solid var(--rule);text-align:left}
            tr>:last-child{padding-right:0}th{font-weight:600}
            tr:first-child th{padding-top:0;border:0;color:var(--soft);font-size:12px;font-weight:500;white-space:nowrap}
            .name{display:block;width:max-content;max-width:220px}.short{max-width:none;white-space:nowrap}
            .findings td:nth-child(3){width:280px}.findings td:last-child{min-width:300px}
            .figures{font-size:13px;font-variant-numeric:tabular-nums;white-space:nowrap}
            .figures td,.figures th{padding-block:4px}.figures tr>:not(:first-child){text-align:right}
            .badge{display:inline-block;padding:2px 10px;border-radius:99px;font-size:12px;font-weight:600;
            white-space:nowrap;color:var(--soft);background:color-mix(in srgb,currentColor 12%,transparent)}
            .good{color:var(--good)}.warn{color:var(--warn)}.bad{color:var(--bad)}
            .charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(230px,1fr));gap:16px 32px;margin-bottom:14px}
            figure{margin:0}figure svg{width:100%;max-width:360px;overflow:visible}svg{display:block}
            figcaption{margin-bottom:6px;color:var(--soft);font-size:12px}
            figcaption b{margin-right:3px;color:var(--ink);font-size:13px;font-weight:600}
            text{fill:var(--soft);font-size:11.5px;text-anchor:middle}.start{text-anchor:start}.end{text-anchor:end}
            .v{fill:var(--ink);font-size:12px;font-weight:600}
            .a0{color:var(--a0)}.a1{color:var(--a1)}.a2{color:var(--a2)}.a3{color:var(--a3)}.a4{color:var(--a4)}
            path,circle{fill:currentColor}.grid{stroke:var(--rule)}.one{stroke:var(--soft);stroke-dasharray:2 2}
            .ci{fill:none;stroke:var(--ink);stroke-width:1.3}
            .span,.line{fill:none;stroke:currentColor;stroke-width:2.2;stroke-linecap:round;stroke-linejoin:round}
            .line.a2{stroke-dasharray:6 4}.line.a3{stroke-dasharray:1 4}.line.a4{stroke-dasharray:8 4 1 4}
            dl{display:flex;flex-wrap:wrap;gap:6px 26px;margin:0;padding-top:10px;border-top:1px solid var(--rule)}
            dt{color:var(--soft);font-size:12px}dd{margin:0;font-size:13px;overflow-wrap:anywhere}
            .note{margin:10px 0 0;color:var(--soft);font-size:12px}
            """;

    private Style() {}

    /** A content security policy that allows this style sheet and nothing else. */
    static String policy() {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(CSS.getBytes(StandardCharsets.UTF_8));
            return "default-src 'none'; style-src 'sha256-"
                    + Base64.getEncoder().encodeToString(hash) + "'; base-uri 'none'; form-action 'none'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    static Html badge(Verdict verdict) {
        String tone = switch (verdict) {
            case NoPenalty -> "good";
            case SmallPagePenalty -> "warn";
            case SpinlockCollapse, Failed -> "bad";
            case Inconclusive, NoHugePages, Skipped -> "plain";
        };
        return new Html().add("<span class='badge {}'>{}</span>", tone, verdict);
    }
}
