import open from 'open';

export async function openBrowser(url: string, failed: () => void): Promise<void> {
  try {
    const opener = await open(url);
    if (opener.exitCode) failed();
    else opener.once('error', failed).once('exit', (code) => code && failed());
  } catch {
    failed();
  }
}
