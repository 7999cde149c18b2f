import { Notice } from "../ui/Notice.tsx";

export function NotFound() {
  return (
    <Notice title="Nothing on the radar">
      There is no page at <code>{location.pathname}</code>.
    </Notice>
  );
}
