// Whether a file is the one that was published. A host may answer 200 with a sign-in page.

// `hash` is written as for subresource integrity: "sha256-" and the digest in Base64.
export async function hasHash(content, hash) {
  if (crypto.subtle) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    return hash === `sha256-${btoa(String.fromCharCode(...digest))}`;
  }
  // Plain HTTP has no crypto.subtle, but fetch checks integrity there too.
  const address = URL.createObjectURL(new Blob([content]));
  try {
    await (await fetch(address, { integrity: hash })).blob();
    return true;
  } catch {
    return false;
  } finally {
    URL.revokeObjectURL(address);
  }
}
